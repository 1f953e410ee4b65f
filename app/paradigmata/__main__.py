"""`python -m paradigmata`."""

from paradigmata.cli import main

if __name__ == "__main__":
    main()
