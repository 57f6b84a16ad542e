"""The interactive widgets, one subject to a module."""
