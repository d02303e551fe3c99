"""Lists doubts, and records decisions."""

from fastapi import APIRouter

router = APIRouter()
