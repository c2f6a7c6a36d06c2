"""Generates MLIR passes with passgen. This file loads no other, so a project can keep a copy."""

def _join(*parts):
    return "/".join([part.strip("/") for part in parts if part.strip("/")]) or "."

def _in_workspace(ctx, folder):
    """`folder` is relative to the package or, after a slash, to the root of its workspace."""
    package = "" if folder.startswith("/") else ctx.label.package
    return _join(ctx.label.workspace_root, package, folder)

def _folders_above(files):
    """Every folder that holds one of `files` at any depth, outermost first."""
    found = {}
    for file in files:
        parts = file.dirname.split("/")
        for depth in range(1, len(parts) + 1):
            found["/".join(parts[:depth])] = depth
    return sorted(found, key = lambda folder: found[folder])

def _include_folders(ctx):
    named = [_in_workspace(ctx, folder) for folder in ctx.attr.includes + ["/"]]
    named.append(ctx.file.td_file.dirname or ".")
    folders = [_join(root, folder) for folder in named for root in ["", ctx.bin_dir.path]]

    # Only LLVM's own rules can ask a `td_library` for its `includes`. Each of those is a folder
    # above the library's files.
    return folders + _folders_above(ctx.files.deps)

def _is_for_passes(options):
    return any([option.lstrip("-").startswith("gen-pass-") for option in options])

def _passgen_library_impl(ctx):
    inputs = [ctx.file.td_file] + ctx.files.td_srcs + ctx.files.deps
    folders = _include_folders(ctx)
    for out, options in zip(ctx.outputs.outs, json.decode(ctx.attr.options)):
        program = ctx.executable.passgen if _is_for_passes(options) else ctx.executable.tblgen
        if not program:
            fail("%s is not for passes, so it needs `tblgen`" % out.basename)
        arguments = ctx.actions.args().add_all(options).add(ctx.file.td_file).add("-o", out)
        ctx.actions.run(
            executable = program,
            arguments = [arguments.add_all(folders, before_each = "-I")],
            inputs = inputs,
            outputs = [out],
            mnemonic = "Passgen",
            use_default_shell_env = True,
        )

    prefix = ctx.attr.strip_include_prefix
    context = cc_common.create_compilation_context(
        headers = depset(ctx.outputs.outs),
        quote_includes = depset([_join(ctx.bin_dir.path, ctx.label.workspace_root)]),
        includes = depset([_join(ctx.bin_dir.path, _in_workspace(ctx, prefix))] if prefix else []),
    )
    return [DefaultInfo(files = depset(ctx.outputs.outs)), CcInfo(compilation_context = context)]

_passgen_library = rule(
    implementation = _passgen_library_impl,
    attrs = {
        "deps": attr.label_list(allow_files = True),
        "includes": attr.string_list(),
        "options": attr.string(doc = "The options for each of `outs`, as JSON."),
        "outs": attr.output_list(),
        "passgen": attr.label(allow_files = True, executable = True, cfg = "exec", mandatory = True),
        "strip_include_prefix": attr.string(),
        "tblgen": attr.label(allow_files = True, executable = True, cfg = "exec"),
        "td_file": attr.label(allow_single_file = True, mandatory = True),
        "td_srcs": attr.label_list(allow_files = True),
    },
    provides = [CcInfo],
)

def passgen_cc_library(name, passgen, td_file, tbl_outs, **kwargs):
    """Takes the place of MLIR's `gentbl_cc_library`, as a dependency of a `cc_library`.

    Args:
      name: The name of the target.
      passgen: The passgen program.
      td_file: The definitions, in TableGen or TOML.
      tbl_outs: A list of `(options, output)`, or a dictionary from outputs to options.
      **kwargs: `td_srcs`, `includes`, `deps` and `strip_include_prefix`, as for
        `gentbl_cc_library`; `tblgen`, for outputs that are not for passes; and the attributes of
        every rule, such as `visibility`.
    """
    if type(tbl_outs) != "dict":
        tbl_outs = {out: options for options, out in tbl_outs}

    # The outputs are only included, so these attributes of `gentbl_cc_library` change nothing.
    kwargs.pop("copts", None)
    kwargs.pop("test", None)
    _passgen_library(
        name = name,
        passgen = passgen,
        td_file = td_file,
        outs = tbl_outs.keys(),
        options = json.encode(tbl_outs.values()),
        **kwargs
    )
