"""The read layer. Whatever it returns about papers is seen from a `Viewpoint`."""
