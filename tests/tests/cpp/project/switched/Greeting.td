defvar greeting = [{"hello"}];
