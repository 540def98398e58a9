//! Has the driver compile each text only once, since the cases of a count and the rows of a table share a few.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};

use loshu::{Monitor, Result};

use crate::dispatches::{self, BETWEEN_LOOKS, stop_if_asked};
use crate::faults::failure;
use crate::gpu::Gpu;

/// A program that counts one figure after another must not keep every shader, so all are forgotten at this many.
/// Counts that are under way keep their own.
const MOST_KEPT: usize = 256;

/// It is filled by the first thread to ask for its text, while the others wait.
type Slot = Arc<OnceLock<Result<wgpu::ComputePipeline>>>;

/// The shaders of one device, by their text.
#[derive(Debug, Default)]
pub struct Pipelines(Mutex<HashMap<String, Slot>>);

impl Pipelines {
    fn slot(&self, source: &str) -> Slot {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if slots.len() == MOST_KEPT && !slots.contains_key(source) {
            slots.clear();
        }
        slots.entry(source.to_owned()).or_default().clone()
    }
}

/// A driver can take seconds and cannot be stopped, so it gets a thread of its own, which a stop leaves behind.
pub fn compiled(gpu: &Gpu, source: &str, monitor: &dyn Monitor) -> Result<wgpu::ComputePipeline> {
    let slot = gpu.pipelines.slot(source);
    if let Some(known) = slot.get() {
        return known.clone();
    }
    let (gpu, source, (sender, receiver)) = (gpu.clone(), source.to_owned(), mpsc::channel());
    std::thread::spawn(move || {
        let outcome = slot.get_or_init(|| gpu.faults.watching(|| Ok(compile(&gpu.device, &source))));
        sender.send(outcome.clone())
    });
    loop {
        match receiver.recv_timeout(BETWEEN_LOOKS) {
            Ok(outcome) => return outcome,
            Err(mpsc::RecvTimeoutError::Timeout) => stop_if_asked(monitor)?,
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(failure("its driver gave no answer")),
        }
    }
}

fn compile(device: &wgpu::Device, source: &str) -> wgpu::ComputePipeline {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let bindings = dispatches::layout(device);
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&bindings)], ..Default::default() };
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        // A worker fills its workgroup memory itself.
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_keeps_its_slot_until_there_are_too_many() {
        let pipelines = Pipelines::default();
        let first = pipelines.slot("0");
        for text in 1..MOST_KEPT {
            assert!(!Arc::ptr_eq(&first, &pipelines.slot(&text.to_string())));
        }
        assert!(Arc::ptr_eq(&first, &pipelines.slot("0")));
        pipelines.slot("one more");
        assert!(!Arc::ptr_eq(&first, &pipelines.slot("0")));
    }
}
