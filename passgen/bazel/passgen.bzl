"""Generates MLIR passes with passgen. This file needs only `rules_cc`, so a project can keep a copy."""

load("@rules_cc//cc:defs.bzl", "cc_library")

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

def _is_for_docs(options):
    return any([option.startswith("-") and option.endswith(("-doc", "-docs")) for option in options])

def _passgen_files_impl(ctx):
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
    return [DefaultInfo(files = depset(ctx.outputs.outs))]

_passgen_files = rule(
    implementation = _passgen_files_impl,
    attrs = {
        "deps": attr.label_list(allow_files = True),
        "includes": attr.string_list(),
        "options": attr.string(doc = "The options for each of `outs`, as JSON."),
        "outs": attr.output_list(),
        "passgen": attr.label(allow_files = True, executable = True, cfg = "exec", mandatory = True),
        "tblgen": attr.label(allow_files = True, executable = True, cfg = "exec"),
        "td_file": attr.label(allow_single_file = True, mandatory = True),
        "td_srcs": attr.label_list(allow_files = True),
    },
)

def passgen_cc_library(
        name,
        passgen,
        td_file,
        tbl_outs,
        tblgen = None,
        td_srcs = [],
        includes = [],
        deps = [],
        strip_include_prefix = None,
        copts = None,
        test = False,
        **kwargs):
    """Takes the place of MLIR's `gentbl_cc_library`.

    It gives the `cc_library` called `name`, and `<name>_filegroup` with the generated files.

    Args:
      name: The name of the library.
      passgen: The passgen program.
      td_file: The definitions, in TableGen or TOML.
      tbl_outs: A list of `(options, output)`, or a dictionary from outputs to options.
      tblgen: The program for the outputs that are not for passes.
      td_srcs: The files that `td_file` includes.
      includes: Where TableGen looks for those.
      deps: Targets with more files to include.
      strip_include_prefix: For the library.
      copts: For the library.
      test: Ignored.
      **kwargs: The attributes of every rule, such as `visibility`.
    """
    _ = test  # buildifier: disable=unused-variable
    if type(tbl_outs) != "dict":
        tbl_outs = {out: options for options, out in tbl_outs}
    _passgen_files(
        name = name + "_passgen",
        passgen = passgen,
        tblgen = tblgen,
        td_file = td_file,
        td_srcs = td_srcs,
        includes = includes,
        deps = deps,
        outs = tbl_outs.keys(),
        options = json.encode(tbl_outs.values()),
        **kwargs
    )
    native.filegroup(name = name + "_filegroup", srcs = tbl_outs.keys(), **kwargs)

    # A page is no header, and may stand outside `strip_include_prefix`.
    headers = [out for out, options in tbl_outs.items() if not _is_for_docs(options)]
    cc_library(
        name = name,
        textual_hdrs = headers,
        # Bazel strips the prefix only from `hdrs`.
        hdrs = headers if strip_include_prefix else [],
        strip_include_prefix = strip_include_prefix,
        copts = copts,
        **kwargs
    )
