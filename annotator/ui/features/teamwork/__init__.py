"""Exchanging work with other copies, and keeping the project's file safe."""
