const char *cpVersionString = "7.0.1";
