"""The main window, and what surrounds every screen: menus, palette, key sheet and errors."""
