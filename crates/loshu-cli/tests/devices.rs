//! `count --device` and `devices`. The tests that need an adapter are ignored unless asked for.

mod harness;

use harness::{Folder, run};

#[test]
fn the_cpu_is_the_default_and_other_names_are_refused() {
    assert_eq!(run("count hexagram --device CPU").out, run("count hexagram").out);
    for name in ["cuda", "gpu:0", "gpu:", "cpu:1"] {
        Folder::new().refuses(&format!("count hexagram --device {name}"), &["`cpu`, `gpu`"]);
    }
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_feature_says_how_to_get_it() {
    for arguments in ["devices", "count hexagram --device gpu"] {
        Folder::new().refuses(arguments, &["cannot use a GPU", "--features gpu"]);
    }
}

#[cfg(all(feature = "gpu", target_os = "linux"))]
#[test]
fn a_machine_without_an_adapter_says_how_to_get_one() {
    for arguments in ["devices", "count hexagram --device gpu"] {
        let done = Folder::new().shell(&format!("VK_ICD_FILENAMES=none VK_DRIVER_FILES=none loshu {arguments}"));
        assert!(done.status == 2 && done.err.contains("no GPU adapter") && done.err.contains("driver"), "{done:?}");
    }
}

#[cfg(feature = "gpu")]
mod with_an_adapter {
    use super::*;

    #[test]
    #[ignore = "needs an adapter"]
    fn each_adapter_is_listed_by_the_name_that_chooses_it() {
        let listed = run("devices --format json").json();
        let listed = listed["devices"].as_array().unwrap();
        assert!(run("devices").out.starts_with(&format!("gpu:1  {}", listed[0]["name"].as_str().unwrap())));
        assert_eq!(run("count hexagram --device gpu:1").out, run("count hexagram").out);
        Folder::new().refuses(&format!("count hexagram --device gpu:{}", listed.len() + 1), &["loshu devices"]);
    }

    #[test]
    #[ignore = "needs an adapter"]
    fn answers_checkpoints_and_shards_are_those_of_the_cpu() {
        for question in ["pinwheel --by sum", "square:3 --values 1..4 --repeats --complement", "star:9 --shard 1/2"] {
            let (cpu, gpu) =
                (run(&format!("count {question}")), run(&format!("count {question} --device gpu --verbose")));
            assert!(gpu.out == cpu.out && gpu.status == 0 && gpu.err.contains("the GPU takes a case"), "{gpu:?}");
        }
        let folder = Folder::new();
        folder.run("count star:9 --checkpoint @cpu");
        folder.run("count star:9 --checkpoint @gpu --device gpu");
        assert!(folder.read("gpu").contains(r#""complete":true"#));
        assert_eq!(folder.read("gpu"), folder.read("cpu"));
    }

    #[test]
    #[ignore = "needs an adapter"]
    fn a_count_that_stays_on_the_cpu_says_why_once() {
        for (question, why) in [
            ("square:4 --engine sets", "the engine `sets`"),
            ("square:3 --values 1..200 --sum 90 --engine general", "at most 128 values"),
            ("hexagram --by cells", "needs each solution"),
        ] {
            let done = run(&format!("count {question} --device gpu"));
            assert_eq!(done.out, run(&format!("count {question}")).out);
            assert!(done.err.matches("stays on the CPU").count() == 1 && done.err.contains(why), "{done:?}");
        }
    }

    #[cfg(unix)]
    #[test]
    #[ignore = "needs an adapter"]
    fn a_stop_while_the_driver_compiles_gives_a_lower_bound() {
        // The note comes just before the first shader is written.
        let done = Folder::new().shell(
            "MESA_SHADER_CACHE_DISABLE=true loshu count star:14 --device gpu --verbose 2> said &
            while kill -0 $! && ! grep -qs 'the GPU takes' said; do sleep 0.02; done
            kill $!; wait $!",
        );
        assert!(done.status == 130 && done.out.contains("at least"), "{done:?}");
    }

    #[cfg(unix)]
    #[test]
    #[ignore = "needs an adapter"]
    fn the_recipe_in_the_docs_counts_a_smaller_star() {
        let (_, rest) = include_str!("../../../docs/gpu.md").split_once("```sh\n").unwrap();
        let done = Folder::new().shell(&rest.split("```").next().unwrap().replace("star:16", "star:9"));
        assert!(done.out.starts_with("gpu:1") && done.out.contains("3,014"), "OEIS A200720: {done:?}");
    }

    #[cfg(unix)]
    #[test]
    #[ignore = "needs an adapter"]
    fn the_cpu_finishes_a_count_that_was_interrupted() {
        let folder = Folder::new();
        let done = folder.shell(
            r#"loshu count star:13 --device gpu --threads 1 --checkpoint saved --checkpoint-every 0.1 &
            while kill -0 $! && ! grep -qs '"solutions":"[1-9]' saved; do sleep 0.1; done
            kill $!; wait $!"#,
        );
        assert!(done.status == 130 && folder.read("saved").contains(r#""complete":false"#), "{done:?}");
        let finished = folder.run("count star:13 --checkpoint @saved --format json").json();
        assert_eq!(finished["counts"]["reflections"], 2_434_692, "OEIS A200720");
    }
}
