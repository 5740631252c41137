"""One folder for each feature, named as in `annotator.project`. No feature imports another."""
