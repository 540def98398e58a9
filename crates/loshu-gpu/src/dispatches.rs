//! Counts one load in many short dispatches.
//!
//! Drivers reset a dispatch that runs for seconds, and some end a long loop without a word. So a dispatch lets each
//! worker take only so many steps, after which it stores its stacks and leaves a mark. A missing mark is an error.

use std::sync::{PoisonError, mpsc};
use std::time::{Duration, Instant};

use loshu::front::device::{Executor, Load};
use loshu::{Error, ErrorKind, Monitor, Result};
use wgpu::{Buffer, BufferUsages};

use crate::faults::failure;
use crate::gpu::Gpu;
use crate::shader::{Mark, REPORT_WORDS, Shader};

/// The steps double while a dispatch takes less than this, and are halved once it takes four times as long.
const SHORT_DISPATCH: Duration = Duration::from_millis(12);
/// How often a thread that waits for the device looks whether to stop.
pub const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// The buffers in the order of their bindings in `worker.wgsl`. The shader writes those from this one on.
const BINDINGS: u32 = 7;
const FIRST_WRITTEN: u32 = 4;

/// The steps of a worker in one dispatch.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub least: u32,
    pub most: u32,
}

impl Pace {
    /// Mesa's software driver ends all loops after 65,535 turns in all, and storing the stacks takes some too.
    pub const USUAL: Self = Self { least: 128, most: 16_384 };

    fn after(self, steps: u32, taken: Duration) -> u32 {
        if taken < SHORT_DISPATCH {
            (2 * steps).min(self.most)
        } else if taken > 4 * SHORT_DISPATCH {
            (steps / 2).max(self.least)
        } else {
            steps
        }
    }
}

/// A shader that the driver has compiled.
pub struct Pipeline<'a> {
    pub gpu: &'a Gpu,
    pub compiled: wgpu::ComputePipeline,
    pub shader: Shader,
}

pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding: u32| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: binding < FIRST_WRITTEN },
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    };
    let entries: Vec<_> = (0..BINDINGS).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Executor for Pipeline<'_> {
    fn count(&self, load: &Load, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        if self.gpu.adapter.is_software() {
            let name = self.gpu.adapter.name();
            monitor.notice(&format!("`{name}` only imitates a GPU, and is far slower than a count on the CPU"));
        }
        let _turn = self.gpu.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.gpu.faults.watching(|| self.counted(load, monitor))
    }
}

impl Pipeline<'_> {
    fn counted(&self, load: &Load, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let (gpu, roots) = (self.gpu, load.roots() as u32);
        let largest = gpu.device.limits().max_storage_buffer_binding_size as usize / size_of::<u32>();
        let workers = gpu.adapter.workers().min(roots).min((largest / self.shader.home_words) as u32);
        let orders = self.holding(&[0; 3]);
        let (counts, report) = (self.zeros(load.roots()), self.zeros(REPORT_WORDS + workers as usize));
        let group = self.bound([
            &orders,
            &self.holding(&load.nodes),
            &self.holding(&load.allowed),
            &self.holding(&self.shader.tables),
            &self.zeros(self.shader.home_words * workers as usize),
            &counts,
            &report,
        ]);
        let (mut serial, mut steps) = (0, gpu.pace.least);
        loop {
            stop_if_asked(monitor)?;
            let start = Instant::now();
            serial += 1;
            gpu.queue.write_buffer(&orders, 0, bytemuck::cast_slice(&[roots, steps, serial]));
            self.dispatch(&group, workers);
            if is_finished(&self.read(&report, monitor)?, roots, serial)? {
                return self.read(&counts, monitor);
            }
            steps = gpu.pace.after(steps, start.elapsed());
        }
    }

    fn zeros(&self, words: usize) -> Buffer {
        self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            // An empty buffer cannot be bound.
            size: (words.max(1) * size_of::<u32>()) as u64,
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    fn holding(&self, words: &[u32]) -> Buffer {
        let buffer = self.zeros(words.len());
        self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(words));
        buffer
    }

    fn bound(&self, buffers: [&Buffer; BINDINGS as usize]) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        let layout = &self.compiled.get_bind_group_layout(0);
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    fn dispatch(&self, group: &wgpu::BindGroup, workers: u32) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.compiled);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(workers, 1, 1);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// The words of `buffer`, once all that was dispatched is done.
    fn read(&self, buffer: &Buffer, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let (Gpu { device, queue, .. }, (sender, receiver)) = (self.gpu, mpsc::channel());
        wgpu::util::DownloadBuffer::read_buffer(device, queue, &buffer.slice(..), move |bytes| {
            _ = sender.send(bytes.map(|bytes| bytemuck::cast_slice(&bytes).to_vec()));
        });
        loop {
            match device.poll(wgpu::PollType::Wait { submission_index: None, timeout: Some(BETWEEN_LOOKS) }) {
                Ok(_) | Err(wgpu::PollError::Timeout) => {}
                Err(error) => return Err(failure(error)),
            }
            match receiver.try_recv() {
                Ok(words) => return words.map_err(failure),
                Err(mpsc::TryRecvError::Disconnected) => return Err(failure("it dropped a result")),
                Err(mpsc::TryRecvError::Empty) => stop_if_asked(monitor).inspect_err(|_| self.leave_running())?,
            }
        }
    }

    /// Whoever drops the last handle of a device waits for its dispatch, which may include compiling the shader. This
    /// makes that a thread for which nobody waits.
    fn leave_running(&self) {
        let gpu = self.gpu.clone();
        std::thread::spawn(move || {
            gpu.faults.watching(|| gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failure))
        });
    }
}

pub fn stop_if_asked(monitor: &dyn Monitor) -> Result<()> {
    if monitor.should_stop() { Err(Error::new("stopped on the GPU").of_kind(ErrorKind::Stopped)) } else { Ok(()) }
}

/// Whether every root has been counted, by the report of the dispatch with the number `serial`.
fn is_finished(report: &[u32], roots: u32, serial: u32) -> Result<bool> {
    let ([taken, has_overflowed], marks) = report.split_first_chunk::<REPORT_WORDS>().expect("a report has its head");
    if *has_overflowed != 0 {
        let error = Error::new("one subtree of the search has 2^32 solutions or more, too many for a count on a GPU");
        return Err(error.of_kind(ErrorKind::Device).with_advice("count with <device=cpu>"));
    }
    let with = |mark: Mark| marks.iter().filter(|&&own| own == mark.in_dispatch(serial)).count();
    let (busy, idle) = (with(Mark::Busy), with(Mark::Idle));
    if busy + idle < marks.len() {
        let (missing, causes) = (marks.len() - busy - idle, "its driver cut them short or split their subgroups");
        return Err(failure(format!("{missing} of {} workers did not finish; {causes}", marks.len())));
    }
    if busy == 0 && *taken < roots {
        return Err(failure("its workers left some roots uncounted"));
    }
    Ok(busy == 0)
}
