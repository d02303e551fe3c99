"""The methods that find a taxonomy's terms in new texts."""

from graphkb.service.taxonomy.handle import Handle


class TaggingMethods(Handle):
    pass
