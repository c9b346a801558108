module boat

go 1.26.8
