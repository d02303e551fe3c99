"""The methods that suggest changes to a taxonomy that a person keeps."""

from graphkb.service.taxonomy.handle import Handle


class ProposingMethods(Handle):
    pass
