//! Loads the models, height maps, sounds and scripts that a simulation needs, and tracks which failed (its "faults").
//! It can record each read, so that a replay gets the same data even if the file has changed.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::geometry::{Model, Shape};
use crate::property::Diagnostic;
use crate::scene::{Asset, Assets, Collection, ObjectId};

/// The result of reading an object's file. A replay is handed this, since the file may have changed.
#[derive(Clone, Debug)]
pub struct FileRead {
    pub object: ObjectId,
    loaded: Result<Arc<dyn Any + Send + Sync>, String>,
}

impl FileRead {
    pub fn content<T: Any>(&self) -> Option<&T> {
        self.loaded.as_ref().ok()?.downcast_ref()
    }
}

#[derive(Clone)]
pub struct RunFiles {
    pub assets: Assets,
    /// The objects that are left out of the world, or stopped, because a file of theirs did not load.
    faults: BTreeMap<ObjectId, Diagnostic>,
    /// The warnings about files that loaded only in part.
    warnings: BTreeMap<ObjectId, Vec<Diagnostic>>,
    /// The reads that have not been taken, or `None` unless the run is recorded.
    reads: Option<Vec<FileRead>>,
    to_replay: VecDeque<FileRead>,
}

impl RunFiles {
    pub fn new(assets: Assets) -> Self {
        Self { assets, faults: BTreeMap::new(), warnings: BTreeMap::new(), reads: None, to_replay: VecDeque::new() }
    }

    /// Keeps each read until [`Self::take_reads`].
    pub fn recorded(assets: Assets) -> Self {
        Self { reads: Some(Vec::new()), ..Self::new(assets) }
    }

    pub fn take_reads(&mut self) -> Vec<FileRead> {
        self.reads.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Answers the next reads with these.
    pub fn replay(&mut self, reads: &[FileRead]) {
        self.to_replay = reads.iter().cloned().collect();
    }

    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.faults.values()
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings.values().flatten()
    }

    /// The faults that change what happens. A figure's or a sound's do not, since the built-in ones stand in.
    pub fn faults_of_the_run(&self) -> impl Iterator<Item = &Diagnostic> {
        let has_stand_in =
            |id: &ObjectId| matches!(id.collection, Collection::Figure | Collection::Swimmers | Collection::Sound);
        self.faults.iter().filter(move |(id, _)| !has_stand_in(id)).map(|(_, fault)| fault)
    }

    pub(in crate::sim) fn has_fault(&self, object: &ObjectId) -> bool {
        self.faults.contains_key(object)
    }

    pub(in crate::sim) fn set_fault(&mut self, object: &ObjectId, key: &str, message: String) {
        self.set_diagnostic(object, Diagnostic::at(key, message));
    }

    /// The `diagnostic` has its path from the object.
    pub(in crate::sim) fn set_diagnostic(&mut self, object: &ObjectId, diagnostic: Diagnostic) {
        self.faults.insert(object.clone(), diagnostic.under(&object.path()));
    }

    pub(in crate::sim) fn clear_fault(&mut self, object: &ObjectId) {
        self.faults.remove(object);
        self.warnings.remove(object);
    }

    /// Reads the `file` of `object`. A failure is noted as its fault.
    pub(in crate::sim) fn read<T: Asset>(
        &mut self,
        object: &ObjectId,
        file: &str,
        load: fn(&Assets, &str) -> anyhow::Result<Arc<T>>,
    ) -> Result<Arc<T>, String> {
        let read = self.to_replay.pop_front().unwrap_or_else(|| {
            let loaded = load(&self.assets, file).map(|content| content as _).map_err(|error| format!("{error:#}"));
            let read = FileRead { object: object.clone(), loaded };
            if let Some(reads) = &mut self.reads {
                reads.push(read.clone());
            }
            read
        });
        let loaded = read.loaded.inspect_err(|message| self.set_fault(object, "file", message.clone()))?;
        let loaded: Arc<T> = loaded.downcast().expect("a replay reads what the run read, in the same order");
        for warning in loaded.warnings() {
            let warning = Diagnostic::at("file", format!("{file}: {warning}")).under(&object.path());
            self.warnings.entry(object.clone()).or_default().push(warning);
        }
        Ok(loaded)
    }

    /// The model that a shape needs, if it needs one.
    pub(in crate::sim) fn model(
        &mut self,
        object: &ObjectId,
        shape: Shape,
        file: &str,
    ) -> Result<Option<Arc<Model>>, String> {
        if shape == Shape::Mesh { self.read(object, file, Assets::model).map(Some) } else { Ok(None) }
    }
}
