from . import rouge as rouge

VERSION: str
DEBUG_BUILD: bool
