"""Prediction, similar papers, suggested tags, topics, when to stop, and search by meaning."""
