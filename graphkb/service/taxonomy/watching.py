"""The methods that find documents, and follow terms through time."""

from graphkb.service.taxonomy.handle import Handle


class WatchingMethods(Handle):
    pass
