"""Shipped content."""
