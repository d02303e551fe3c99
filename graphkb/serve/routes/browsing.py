"""Searches and browses a taxonomy."""

from fastapi import APIRouter

router = APIRouter()
