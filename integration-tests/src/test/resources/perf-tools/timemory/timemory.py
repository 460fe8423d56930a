ORIGIN = "stand-in module"
