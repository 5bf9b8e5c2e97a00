//! Makes a module to hand out, of the one that the compiler has built.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::error::Error;

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian, SectionId};
use cabinet_protocol::{StackFrame, is_own_file};
use plugin_api::abi::exports;
use plugin_api::wire;
use wasm_encoder::{CustomSection, RawSection};
use wasmparser::{ExternalKind, KnownCustom, Name, Operator, Parser, Payload};

use crate::hazards;
use crate::lines::Lines;

/// What `print!` and `eprint!` call.
const PRINTERS: [&str; 2] = ["std::io::stdio::_print", "std::io::stdio::_eprint"];

type Outcome<T> = Result<T, Box<dyn Error>>;
type DebugInfo<'a> = Context<EndianSlice<'a, LittleEndian>>;

pub struct Finished {
    pub module: Vec<u8>,
    /// A sentence for each call that will fail, with its place.
    pub hazards: BTreeSet<String>,
}

/// What is read from a built module.
#[derive(Default)]
struct Survey<'a> {
    /// Each but the custom ones, with its kind.
    sections: Vec<(u8, std::ops::Range<usize>)>,
    custom: HashMap<&'a str, &'a [u8]>,
    /// Debug information counts addresses from here.
    code_start: usize,
    names: HashMap<u32, String>,
    print: Option<u32>,
    calls: Vec<Call>,
}

struct Call {
    /// Of the instruction, and of the next.
    offset: usize,
    end: usize,
    callee: u32,
}

/// Leads its prints to the host, names what would fail in it, and replaces its debug information
/// with the game's own lines.
pub fn finish(built: &[u8]) -> Outcome<Finished> {
    let survey = Survey::of(built)?;
    if survey.custom.contains_key(Lines::SECTION) {
        return Ok(Finished { module: built.into(), hazards: BTreeSet::new() });
    }
    let section = |id: SectionId| -> Outcome<_> {
        Ok(EndianSlice::new(survey.custom.get(id.name()).unwrap_or(&&[][..]), LittleEndian))
    };
    let debug = Context::from_dwarf(Dwarf::load(section)?)?;
    let mut stacks = BTreeMap::new();
    for (address, length, _) in debug.find_location_range(0, built.len() as u64)? {
        stacks.entry(address + length).or_default();
        stacks.insert(address, stack_at(&debug, address)?);
    }

    let mut hazards: BTreeSet<String> = stacks.values().filter_map(|it| hazard(None, it)).collect();
    let mut patched = built.to_vec();
    for call in &survey.calls {
        let Some(callee) = survey.names.get(&call.callee) else { continue };
        if hazards::advice(callee).is_some() {
            let stack = stack_at(&debug, (call.offset - survey.code_start) as u64)?;
            hazards.extend(hazard(Some(callee), &stack));
        }
        if let Some(print) = survey.print.filter(|_| PRINTERS.contains(&callee.as_str())) {
            redirect(&mut patched[call.offset + 1..call.end], print);
        }
    }

    let mut module = wasm_encoder::Module::new();
    for (id, range) in survey.sections {
        module.section(&RawSection { id, data: &patched[range] });
    }
    // Code lies earlier by as much as the new headers are shorter.
    let code_start = Survey::of(module.as_slice())?.code_start as u64;
    let places = stacks.into_iter().map(|(address, stack)| {
        ((code_start + address) as u32, stack.into_iter().filter_map(own_frame).collect())
    });
    let data = wire::encode(&Lines::new(places)).into();
    module.section(&CustomSection { name: Lines::SECTION.into(), data });
    Ok(Finished { module: module.finish(), hazards })
}

impl<'a> Survey<'a> {
    fn of(module: &'a [u8]) -> Outcome<Self> {
        let mut survey = Self::default();
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            survey.sections.extend(payload.as_section().filter(|(id, _)| *id != 0));
            match payload {
                Payload::CodeSectionStart { range, .. } => survey.code_start = range.start,
                Payload::CodeSectionEntry(body) => {
                    let mut code = body.get_operators_reader()?;
                    while !code.eof() {
                        if let (Operator::Call { function_index: callee }, offset) =
                            code.read_with_offset()?
                        {
                            survey.calls.push(Call {
                                offset,
                                end: code.original_position(),
                                callee,
                            });
                        }
                    }
                }
                Payload::ExportSection(all) => {
                    let mut functions =
                        all.into_iter().flatten().filter(|it| it.kind == ExternalKind::Func);
                    survey.print =
                        functions.find(|it| it.name == exports::PRINT).map(|it| it.index);
                }
                Payload::CustomSection(section) => {
                    survey.custom.insert(section.name(), section.data());
                    if let KnownCustom::Name(parts) = section.as_known() {
                        survey.read_names(parts.into_iter().map_while(Result::ok));
                    }
                }
                _ => {}
            }
        }
        Ok(survey)
    }

    fn read_names(&mut self, parts: impl Iterator<Item = Name<'a>>) {
        for part in parts {
            if let Name::Function(names) = part {
                let names = names.into_iter().map_while(Result::ok);
                self.names.extend(names.map(|it| (it.index, demangled(it.name))));
            }
        }
    }
}

fn demangled(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}

/// The functions that are inlined into each other at an address, innermost first.
fn stack_at(debug: &DebugInfo<'_>, address: u64) -> Outcome<Vec<StackFrame>> {
    let (mut frames, mut stack) = (debug.find_frames(address).skip_all_loads()?, Vec::new());
    while let Some(frame) = frames.next()? {
        let name = frame.function.as_ref().map(|function| function.raw_name()).transpose()?;
        let (file, line) =
            frame.location.map(|it| (it.file.map(Into::into), it.line)).unwrap_or_default();
        stack.push(StackFrame { function: demangled(&name.unwrap_or_default()), file, line });
    }
    Ok(stack)
}

/// The file is named from its `src` on, as the folders above are only its author's business.
fn own_frame(frame: StackFrame) -> Option<StackFrame> {
    let path = frame.file.as_ref().filter(|file| is_own_file(file))?.replace('\\', "/");
    let start = path.rfind("/src/").or(path.rfind('/').filter(|_| !path.starts_with("src/")));
    let file = path[start.map_or(0, |slash| slash + 1)..].into();
    Some(StackFrame { file: Some(file), ..frame }.shortened())
}

/// What goes wrong in a stack that calls `callee`, and where it is called from outside Rust's library.
fn hazard(callee: Option<&str>, stack: &[StackFrame]) -> Option<String> {
    let functions = stack.iter().map(|frame| frame.function.as_str());
    let advice = callee.into_iter().chain(functions).filter_map(hazards::advice).next_back()?;
    let is_of_a_crate =
        |frame: &&StackFrame| frame.file.as_ref().is_some_and(|it| it.contains("registry"));
    let place = match stack.iter().cloned().find_map(own_frame) {
        // The compiler gives no line to code that it has merged from several.
        Some(frame) => frame.location().or(frame.file)?,
        None => format!("`{}`", stack.iter().find(is_of_a_crate)?.function),
    };
    Some(format!("{place}: in an export, {advice}"))
}

/// Writes a function's number over another. The linker has left each five bytes long.
fn redirect(number: &mut [u8], function: u32) {
    if let Ok(number) = <&mut [u8; 5]>::try_from(number) {
        *number = [0, 7, 14, 21, 28].map(|shift| (function >> shift) as u8 | 0x80);
        number[4] &= 0x7f;
    }
}
