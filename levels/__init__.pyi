from .errors import FileError as FileError
from .level_file import load as load
from .level_file import save as save
from .level_file import validate as validate
from .pack import Pack as Pack
from .pack import load_pack as load_pack
from .pack import save_pack as save_pack
