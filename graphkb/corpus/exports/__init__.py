"""Readers for the exports of literature databases and threat intelligence platforms."""
