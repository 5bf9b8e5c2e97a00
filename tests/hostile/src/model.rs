//! An honest example game, all of whose doings are written down for the puppet to copy.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::env::{self, consts};
use std::path::PathBuf;
use std::rc::Rc;

use cabinet_mock::HandClock;
use cabinet_protocol::Fault;
use cabinet_runner::{HostServices, LoadedGame, Replies};
use plugin_api::abi::{
    self, Collider, Contact, Detour, Input, ModuleRef, PanicSink, PluginBox, Services,
};
use plugin_api::abi_stable::library::lib_header_from_path;
use plugin_api::abi_stable::std_types::RSlice;

use crate::script::Argument::{Message, Number, Records};
use crate::script::{Argument, Import, Script};

pub struct Model {
    plugin: RefCell<PluginBox>,
    diary: Rc<Diary>,
    description: Vec<u8>,
    /// One for each call that the puppet has yet to copy.
    pub scripts: RefCell<VecDeque<Script>>,
}

struct Diary {
    services: HostServices,
    orders: RefCell<Vec<(Import, Vec<Argument>)>>,
}

impl Model {
    /// The examples are in `CABINET_EXAMPLES`, or where cargo has built them for this test.
    pub fn open(name: &str) -> Self {
        extern "C" fn ignore(_: RSlice<'_, u8>) {}
        let beside = || env::current_exe().unwrap().with_file_name("../examples");
        let folder = env::var_os("CABINET_EXAMPLES").map_or_else(beside, PathBuf::from);
        let library = folder.join(format!("{}{name}{}", consts::DLL_PREFIX, consts::DLL_SUFFIX));
        let module: ModuleRef = lib_header_from_path(&library).unwrap().check_layout().unwrap();
        let services = HostServices::new(HandClock::leak(), Box::new(|_| None), |_| {});
        let diary = Rc::new(Diary { services, orders: RefCell::default() });
        let plugin = module.open()(abi::host_box(diary.clone()), PanicSink(ignore)).into();
        Self {
            plugin,
            diary,
            description: module.describe()().to_vec(),
            scripts: RefCell::default(),
        }
    }

    pub fn describe(&self) {
        self.scripts.borrow_mut().clear();
        self.end_call(vec![Message(self.description.clone())]);
    }

    fn end_call(&self, results: Vec<Argument>) {
        self.scripts.borrow_mut().push_back(Script { orders: self.diary.orders.take(), results });
    }
}

fn records<T: bytemuck::Pod>(list: &[T]) -> Argument {
    Records(bytemuck::cast_slice(list).into())
}

/// A spoiled state may make the game panic.
fn panicked() -> Fault {
    Fault::refusal("the model panicked", "")
}

impl LoadedGame for &Model {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        // The game must not be led to make room for billions of players.
        let is_sound = |it: plugin_api::wire::SavedContext| it.setup.players <= 4;
        if !state.is_empty() && !plugin_api::state::read_context(state).is_some_and(is_sound) {
            return Err(panicked());
        }
        let answer = self
            .plugin
            .borrow_mut()
            .call(request.into(), state.into())
            .into_option()
            .ok_or_else(panicked)?;
        self.end_call(vec![Message(answer.data.to_vec()), Message(answer.list.to_vec())]);
        Ok((answer.data.to_vec(), answer.list.to_vec()))
    }

    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault> {
        let answer =
            self.plugin.borrow_mut().tick(inputs.into()).into_option().ok_or_else(panicked)?;
        self.end_call(vec![Message(answer.to_vec())]);
        Ok(answer.to_vec())
    }

    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault> {
        let answer =
            self.plugin.borrow_mut().autopilot(player).into_option().ok_or_else(panicked)?;
        let input = answer.into_option();
        self.end_call(vec![records(input.as_slice())]);
        Ok(input)
    }

    fn draw(&mut self, view: &[u8], _: &mut dyn Replies) -> Result<(), Fault> {
        let answer =
            self.plugin.borrow_mut().draw(view.into()).into_option().ok_or_else(panicked)?;
        self.end_call(vec![Message(answer.data.to_vec()), records(&answer.list)]);
        Ok(())
    }
}

impl Diary {
    fn note(&self, import: Import, arguments: Vec<Argument>) -> &HostServices {
        self.orders.borrow_mut().push((import, arguments));
        &self.services
    }
}

impl Services for Diary {
    fn enter(&self, callback: u32) {
        self.note(Import::Enter, vec![Number(callback)]);
    }

    fn store_colliders(&self, key: u64, colliders: &[Collider]) {
        let arguments = vec![records(colliders), Number(key as u32), Number((key >> 32) as u32)];
        self.note(Import::Store, arguments).store_colliders(key, colliders);
    }

    fn set_colliders(&self, colliders: &[Collider], groups: &[u64]) {
        self.note(Import::Set, vec![records(colliders), records(groups)])
            .set_colliders(colliders, groups);
    }

    fn contacts(&self) -> Vec<Contact> {
        self.note(Import::Contacts, Vec::new()).contacts()
    }

    fn cast(&self, probe: Collider) -> Option<Contact> {
        self.note(Import::Cast, vec![records(&[probe])]).cast(probe)
    }

    fn detours(&self) -> Vec<Detour> {
        self.note(Import::Detours, Vec::new()).detours()
    }

    fn request(&self, question: &[u8]) -> Option<Vec<u8>> {
        self.note(Import::Request, vec![Message(question.into())]).request(question)
    }
}
