//! Plans of one shape run on one compiled shader.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use loshu::front::device::{Blueprint, Device, Executor};
use loshu::{Monitor, Puzzle, Result, Search, Symmetry};

use crate::Gpu;
use crate::dispatches::Dispatcher;

/// Notes the compiled shader that each plan gets.
#[derive(Debug)]
struct Noting {
    gpu: Gpu,
    shaders: Arc<Mutex<Vec<wgpu::ComputePipeline>>>,
}

impl Device for Noting {
    fn roots_wanted(&self) -> usize {
        self.gpu.roots_wanted()
    }

    fn compile(&self, blueprint: &Blueprint, monitor: &dyn Monitor) -> Result<Box<dyn Executor + '_>> {
        let dispatcher = Dispatcher::new(&self.gpu, blueprint, monitor)?;
        self.shaders.lock().unwrap().push(dispatcher.compiled.clone());
        Ok(Box::new(dispatcher))
    }
}

#[test]
#[ignore = "needs an adapter"]
fn the_rows_of_a_table_share_a_shader_and_keep_their_own_counts() {
    let (pinwheel, shaders) = (Puzzle::builtin("pinwheel").unwrap(), Arc::default());
    let device = Noting { gpu: Gpu::best().unwrap(), shaders: Arc::clone(&shaders) };
    let table = pinwheel.search().by("sum");
    let rows = |search: Search| {
        let counts = search.counts().unwrap();
        counts.rows().iter().map(|(sum, row)| (sum.clone(), row.up_to(Symmetry::None).cloned())).collect_vec()
    };
    assert_eq!(rows(table.clone().device(device)), rows(table));
    let shaders = shaders.lock().unwrap();
    assert!(shaders.len() > 1 && shaders.iter().all_equal(), "{shaders:?}");
}
