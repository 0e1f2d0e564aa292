from clozewise.cli import main

main()
