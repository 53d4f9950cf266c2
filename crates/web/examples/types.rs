//! Prints the TypeScript types of the messages and of everything in them, which are kept in
//! `site/generated/index.ts`.

use std::collections::BTreeMap;

use quadrille_exile_workbench::{Query, Reply};
use quadrille_web::message::{Frame, Message};
use ts_rs::{TS, TypeVisitor};

/// Each type's declaration, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type of our own has a file to be exported to.
        if T::output_path().is_some() && !self.0.contains_key(&T::ident()) {
            let docs = T::docs().unwrap_or_default();
            self.0.insert(T::ident(), format!("{docs}export {}", T::decl()));
            T::visit_dependencies(self);
        }
    }
}

fn main() {
    let mut declarations = Declarations::default();
    declarations.visit::<Message>();
    declarations.visit::<Frame>();
    declarations.visit::<Query>();
    declarations.visit::<Reply>();
    println!("// Generated from the Rust types by `npm run generate`. Do not edit.");
    declarations.0.values().for_each(|declaration| println!("\n{declaration}"));
}
