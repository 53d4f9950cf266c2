//! The scenario language, its printer and the demo.

use quadrille_exile::lang;

#[test]
fn bundled_scenarios_compile() {
    for name in lang::BUNDLED {
        let text = lang::bundled(name).unwrap();
        lang::compile(text, 2).unwrap_or_else(|it| panic!("{}", it.render(name)));
    }
}
