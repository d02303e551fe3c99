"""Every value that a property can have in Neo4j, as JSON and back."""

import base64
from typing import Any

import pytz  # type: ignore[import-untyped]  # the driver reads zones with it
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from graphkb.errors import InputError
from graphkb.store.database import Row

_POINTS = {7203: CartesianPoint, 9157: CartesianPoint, 4326: WGS84Point, 4979: WGS84Point}


def to_json(properties: Row) -> Row:
    return {name: _tagged(value) for name, value in properties.items()}


def from_json(written: Row) -> Row:
    return {
        name: list(map(_value, value)) if isinstance(value, list) else _value(value)
        for name, value in dict(written).items()
    }


def _tagged(value: Any) -> Any:
    match value:
        case str() | int() | float():
            return value
        case list():
            return list(map(_tagged, value))
        case bytes() | bytearray():
            return {"bytes": base64.b64encode(value).decode()}
        case Date():
            return {"date": value.iso_format()}
        case DateTime():
            zone = getattr(value.tzinfo, "zone", None)
            return {"datetime": value.iso_format()} | ({"zone": zone} if zone else {})
        case Time():
            return {"time": value.iso_format()}
        case Duration():
            return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
        case Point():
            return {"point": list(value), "srid": value.srid}
    raise InputError(f"A backup cannot hold the property value {value!r}. Remove it in Neo4j.")


def _value(written: Any) -> Any:
    match written:
        case str() | int() | float():
            return written
        case {"bytes": str(text)}:
            return base64.b64decode(text, validate=True)
        case {"date": str(text)}:
            return Date.from_iso_format(text)
        case {"datetime": str(text), "zone": str(zone)}:
            return DateTime.from_iso_format(text).as_timezone(pytz.timezone(zone))
        case {"datetime": str(text)}:
            return DateTime.from_iso_format(text)
        case {"time": str(text)}:
            return Time.from_iso_format(text)
        case {"duration": [months, days, seconds, nanoseconds]}:
            return Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"point": list(coordinates), "srid": int(srid)}:
            return _POINTS[srid](coordinates)
    raise ValueError("it holds a value of an unknown type")
