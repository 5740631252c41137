"""Renders the LaTeX, Markdown and HTML that abstracts arrive in, without ever losing a word."""

from annotator.core.markup.prose import plain, render
from annotator.core.markup.spans import Formula, Span, Style

__all__ = ["Formula", "Span", "Style", "plain", "render"]
