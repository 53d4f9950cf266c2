#![no_main]

quadrille_fuzz::target!("save_string");
