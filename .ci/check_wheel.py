"""Build the wheel, install it in a clean environment in the given folder, and ask its server for a table."""

import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

folder = Path(sys.argv[1])
programs = folder / "venv" / "bin"
subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
subprocess.run([programs / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, "."], check=True)
subprocess.run([programs / "pip", "install", "--quiet", *folder.glob("*.whl")], check=True)

command, environment = [programs / "paradigmata", "serve", "--port", "0"], {"PARADIGMATA_HOME": str(folder / "home")}
with subprocess.Popen(command, cwd=folder, env=os.environ | environment, stderr=subprocess.PIPE, text=True) as server:
    try:
        address = next(
            found[0] for line in server.stderr if (found := print(line, end="") or re.search(r"http://\S+", line))
        )
        page = urllib.request.urlopen(f"{address}table?corpus=travel&seed=Where+is+the+station%3F").read().decode()
        assert 'class="cell generated' in page
        assert urllib.request.urlopen(f"{address}static/1/vendor/htmx/htmx.min.js").read()
    finally:
        server.terminate()
print("The wheel serves a table.")
