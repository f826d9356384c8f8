import sys

from swdesk_ui.app import main

sys.exit(main())
