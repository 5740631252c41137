"""The theme, the icons and the controls that several screens share. They know nothing of an open project's state."""
