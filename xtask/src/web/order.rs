//! Putting a module's functions in order of name, which makes its download smaller.
//!
//! The copies of a generic function are much alike. gzip looks back only 32 KiB, so it finds that
//! out only if they are neighbours.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

struct Order {
    /// The functions with bodies, by their old places among those, in their new order.
    bodies: Vec<usize>,
    /// Each function's new index, by its old one. Imports come first, and stay.
    indexes: Vec<u32>,
}

/// The same program, in order and without its names or other custom sections.
pub(super) fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let mut ordered = Module::new();
    Order::of(module)?.parse_core_module(&mut ordered, Parser::new(0), module)?;
    let ordered = ordered.finish();
    wasmparser::validate(&ordered)?;
    Ok(ordered)
}

impl Order {
    fn of(module: &[u8]) -> Result<Order> {
        let (mut imported, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut bodies: Vec<usize> = (0..sizes.len()).collect();
        bodies.sort_by_key(|&body| (names.get(&(imported + body)), sizes[body]));
        let mut indexes: Vec<u32> = (0..).take(imported + bodies.len()).collect();
        for (new, old) in bodies.iter().enumerate() {
            indexes[imported + old] = u32::try_from(imported + new)?;
        }
        Ok(Order { bodies, indexes })
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(usize, &'a str)>> {
    let mut names = Vec::new();
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(names) };
    for part in parts {
        let Name::Function(functions) = part? else { continue };
        for function in functions {
            let function = function?;
            // A name ends in a hash that tells its copies apart.
            let name = function.name.rsplit_once("::h").map_or(function.name, |(name, _)| name);
            names.push((function.index as usize, name));
        }
    }
    Ok(names)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indexes[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<u32>, _>>()?;
        for &old in &self.bodies {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for old in self.bodies.clone() {
            self.parse_function_body(code, bodies[old].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _module: &mut Module,
        _section: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
