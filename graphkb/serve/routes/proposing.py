"""Lists proposals, and takes the answers."""

from fastapi import APIRouter

router = APIRouter()
