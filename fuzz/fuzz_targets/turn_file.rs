#![no_main]

quadrille_fuzz::target!("turn_file");
