"""The one door to a project. `annotator.project.project.Project` has a small class for each subject."""
