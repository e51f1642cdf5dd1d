from conceito.cli.main import main

main()
