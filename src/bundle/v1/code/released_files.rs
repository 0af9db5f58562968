//! Identifies the fixed shader files that follow the effect code in a version 1 module.

/// The path under `shaders/`, the length in bytes and the hash of each file of release 0.1.0.
const RELEASED_FILES: &[(&str, usize, u64)] = &[
    ("common/attributes", 1525, 0x93a9_f7cb_6b2b_4a4f),
    ("common/bath", 1591, 0xe5c1_7db8_7237_42d5),
    ("common/births", 4549, 0xf32a_081d_a644_03c1),
    ("common/body_record", 867, 0x5d4d_f396_b9b5_848b),
    ("common/channels", 2017, 0xfb95_086a_592d_261c),
    ("common/clock", 2926, 0xa8dd_1ee0_47e5_ec6c),
    ("common/cues", 1534, 0x406b_9503_a0af_384e),
    ("common/grid", 1386, 0xf038_9c3a_802d_1477),
    ("common/instances", 5809, 0x0941_cd7a_e219_5f57),
    ("common/layer", 2309, 0x92dd_e630_ade7_c606),
    ("common/lights", 795, 0xf794_b17a_d224_fb2b),
    ("common/masks", 2329, 0xf8c8_b9cc_b9eb_afb2),
    ("common/maths", 5074, 0x8bb1_6f9f_1fc9_f186),
    ("common/node_types", 9843, 0x1e43_4203_51ad_b8cb),
    ("common/pool", 1599, 0xd7df_d131_d9af_684c),
    ("common/raising", 2463, 0x5b92_613a_475b_c9f6),
    ("common/random", 1133, 0x3af1_fd74_a719_dd3b),
    ("common/shared_ports", 4840, 0xda3e_6d08_7995_5b66),
    ("common/showing", 814, 0x19a9_9868_451f_2569),
    ("common/tally", 476, 0x91d4_1d74_47f9_edeb),
    ("common/view", 1788, 0x9aca_7917_3584_c711),
    ("draw/beam", 1108, 0xcf4a_5ecf_cfa1_f624),
    ("draw/billboard", 7739, 0x1b12_e277_5f49_bfb4),
    ("draw/card", 1180, 0xe7e5_e6cc_05fe_7ed3),
    ("draw/droplet", 3529, 0xa776_20c6_4e2f_4c77),
    ("draw/gather", 529, 0xb8e9_e0a0_3ac0_e843),
    ("draw/lamp", 562, 0x364a_17c8_6e01_4ce9),
    ("draw/listing", 3532, 0x143f_8e20_7d28_89cc),
    ("draw/measure", 1381, 0xa0f2_c29c_bd23_35fb),
    ("draw/ribbon", 2824, 0xfd9d_9b5f_0c26_98df),
    ("draw/shading", 5144, 0x7eed_342b_f237_328e),
    ("draw/solid", 2033, 0x63ac_d09f_06fd_e6ca),
    ("draw/strip", 1731, 0x84b4_2518_af83_eb5d),
    ("draw/surface", 1790, 0x6ce9_e0ee_8c79_e78b),
    ("draw/trail", 1618, 0x139c_a8bf_5798_a099),
    ("kernels/bodies", 4635, 0x5b66_7b9e_98ec_feb6),
    ("kernels/body_layer", 4459, 0x0b4b_23ba_f977_5590),
    ("kernels/copy_rows", 5813, 0x3d77_1033_d848_464a),
    ("kernels/fluid_layer", 12109, 0xc818_5a49_731b_7933),
    ("kernels/host_rows", 1983, 0x1f5d_5457_6b40_08e4),
    ("kernels/inspect", 1035, 0x65b3_6331_9e70_3b78),
    ("kernels/listen", 2146, 0x9530_17c6_9eac_27f7),
    ("kernels/schedule", 8311, 0x8163_427c_c64a_b0c2),
    ("kernels/sensing", 3285, 0xf04e_1dd9_bc8a_5852),
    ("kernels/spawning", 4166, 0xba53_9b12_e195_53b9),
    ("kernels/step", 4859, 0x5ef9_361d_fbde_7ebb),
    ("library/company", 1955, 0x0519_cb36_5049_7068),
    ("library/data", 2396, 0x3b4f_4c57_955b_a1cb),
    ("library/drawn", 2526, 0x955a_9b92_5c79_0f26),
    ("library/game", 350, 0xcd01_a8fb_0e41_60ed),
    ("library/geometry", 4801, 0x7030_5756_016e_c641),
    ("library/keys", 1779, 0xf4ea_ac81_ceb3_a1cd),
    ("library/motion", 4528, 0xd34c_c7a6_35d9_ae93),
    ("library/noise", 2554, 0x9d05_9531_2218_dba3),
    ("library/observer", 881, 0x077c_0a92_fd69_7796),
    ("library/pixel", 6062, 0x9a96_975e_e45d_9559),
    ("library/shapes", 2602, 0xb66c_e08c_5fb7_f257),
    ("library/spawning", 1596, 0xcd1a_90f6_5244_4f2f),
];

/// Returns the 64-bit FNV-1a hash of `bytes`.
fn compute_hash(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Returns the paths of the files that `text` consists of: one or more, each after a line break and none twice.
/// The error is the byte offset of the first part that is no such file.
pub fn identify_files(text: &str) -> Result<Vec<&'static str>, usize> {
    let (mut paths, mut offset) = (Vec::new(), 0);
    while offset < text.len() || paths.is_empty() {
        let rest = text.as_bytes()[offset..].strip_prefix(b"\n").ok_or(offset)?;
        offset += 1;
        let is_next = |&&(path, length, hash): &&(&str, usize, u64)| {
            let ends_there = matches!(rest.get(length - 1..), Some([b'\n'] | [b'\n', b'\n', ..]));
            ends_there && !paths.contains(&path) && compute_hash(&rest[..length]) == hash
        };
        let &(path, length, _) = RELEASED_FILES.iter().find(is_next).ok_or(offset)?;
        paths.push(path);
        offset += length;
    }
    Ok(paths)
}
