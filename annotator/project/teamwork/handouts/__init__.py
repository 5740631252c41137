"""Teamwork with people who do not have the program: what they are sent, and what comes back."""
