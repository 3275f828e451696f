import sys

from ramekin.cli import main

sys.exit(main())
