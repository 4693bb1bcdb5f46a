/* Reading and writing patterns, and changing their headers. A function that makes a pattern from
 * nothing takes a first argument whose class the result gets. */
#include "parts.h"
#include "pattern.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    MOST_QUICK_BYTES = 200
};

typedef struct source {
    const char *text;
    Py_ssize_t length;
    const char *folders[2];
} source;

static viv_status do_read_input(call *self) {
    const source *from = self->context;
    return viv_read_input(&self->made, from->text, &self->options.limits, self->error);
}

static viv_status do_read_text(call *self) {
    const source *from = self->context;
    return viv_read_text(&self->made, from->text, (size_t)from->length, "the pattern text",
                         &self->options.limits, self->error);
}

static viv_status do_read_file(call *self) {
    const source *from = self->context;
    return viv_read_file(&self->made, from->text, &self->options.limits, self->error);
}

/* A few bytes can name a file, or spell millions of cells by long runs. */
static bool is_quick_to_read(const source *from, bool may_be_a_file) {
    if (from->length > MOST_QUICK_BYTES) {
        return false;
    }
    for (Py_ssize_t i = 0, digits = 0; i < from->length; i++) {
        digits = from->text[i] >= '0' && from->text[i] <= '9' ? digits + 1 : 0;
        const char next = from->text[i + 1];
        if (from->text[i] == '\0' ||
            (digits > 4 && (next == 'o' || (next >= 'A' && next <= 'X')))) {
            return false;
        }
    }
    struct stat file;
    return !may_be_a_file || (strcmp(from->text, "-") != 0 && stat(from->text, &file) != 0);
}

static PyObject *read_pattern(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    PyObject *bytes = NULL;
    int kind = 0;
    source from = {0};
    if (!PyArg_ParseTuple(args, "O!SC|y", pattern_type, &like, &bytes, &kind, &from.folders[0])) {
        return NULL;
    }
    /* Without a place for the length, this refuses a NUL, which would cut a name short. */
    char *text = NULL;
    if (PyBytes_AsStringAndSize(bytes, &text, kind == 't' ? &from.length : NULL) != 0) {
        return NULL;
    }
    from.text = text;
    from.length = PyBytes_Size(bytes);
    call job = {.context = &from, .options.limits.rule_folders = from.folders};
    call_work *work = kind == 't' ? do_read_text : kind == 'f' ? do_read_file : do_read_input;
    if (!call_run(&job, work, kind != 'f' && is_quick_to_read(&from, kind != 't'))) {
        return NULL;
    }
    const char *notice = viv_read_notice(job.made);
    if (notice != NULL && PyErr_WarnFormat(PyExc_UserWarning, 2, "%s", notice) != 0) {
        viv_pattern_free(job.made);
        return NULL;
    }
    return pattern_like(like, job.made);
}

typedef struct collection {
    source from;
    pattern_copies *patterns;
} collection;

static viv_status keep(pattern_copies *patterns, viv_pattern *pattern, viv_error *error) {
    /* The array doubles whenever its length reaches a power of two. */
    if ((patterns->count & (patterns->count + 1)) == 0) {
        viv_pattern **grown =
            reallocarray(patterns->at, 2 * patterns->count + 1, sizeof(viv_pattern *));
        if (grown == NULL) {
            viv_pattern_free(pattern);
            *error = (viv_error){VIV_ERR_MEMORY, "out of memory"};
            return error->code;
        }
        patterns->at = grown;
    }
    patterns->at[patterns->count++] = pattern;
    return VIV_OK;
}

static viv_status do_read_all(call *self) {
    const collection *all = self->context;
    viv_collection *opened = NULL;
    viv_status status =
        viv_collection_open_input(&opened, all->from.text, &self->options.limits, self->error);
    while (status == VIV_OK) {
        viv_pattern *next = NULL;
        status = viv_collection_next(opened, &next, self->error);
        if (next == NULL) {
            break;
        }
        status = keep(all->patterns, next, self->error);
    }
    viv_collection_close(opened);
    return status;
}

static PyObject *read_all(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    LOCAL_COPIES(patterns);
    collection all = {.patterns = &patterns};
    if (!PyArg_ParseTuple(args, "O!y|y", pattern_type, &like, &all.from.text,
                          &all.from.folders[0])) {
        return NULL;
    }
    call job = {.context = &all, .options.limits.rule_folders = all.from.folders};
    return call_run(&job, do_read_all, false) ? pattern_list(like, &patterns) : NULL;
}

/* The pattern's own rule is not looked up again, as its table may have come from anywhere. */
static viv_status find_rule(viv_rule *rule, viv_grid *grid, const source *from, viv_rule own,
                            viv_error *error) {
    char text[VIV_RULE_TEXT_SIZE];
    const size_t length = strcspn(from->text, ":");
    if (from->folders[0] != NULL || strlen(viv_rule_text(own, (viv_grid){0}, text)) != length ||
        strncmp(text, from->text, length) != 0) {
        return viv_rule_find(from->text, from->folders, rule, grid, error);
    }
    snprintf(text, sizeof text, "B3/S23%s", from->text + length);
    viv_status status = viv_rule_parse(text, rule, grid, error);
    *rule = own;
    return status;
}

static viv_status do_set_rule(call *self) {
    viv_rule rule;
    viv_grid grid;
    viv_status status = find_rule(&rule, &grid, self->context,
                                  viv_pattern_header(self->inputs[0])->rule, self->error);
    return status != VIV_OK
               ? status
               : viv_pattern_on_grid(&self->made, self->inputs[0], rule, grid, self->error);
}

static PyObject *with_rule(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    source from = {0};
    if (!PyArg_ParseTuple(args, "O!s|y", pattern_type, &pattern, &from.text, &from.folders[0])) {
        return NULL;
    }
    return pattern_from_call(pattern, &(call){{cells_of(pattern)}, &from}, do_set_rule, true);
}

static PyObject *notes(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    if (!PyArg_ParseTuple(args, "O!", pattern_type, &pattern)) {
        return NULL;
    }
    const viv_header *header = viv_pattern_header(cells_of(pattern));
    return Py_BuildValue("NNNN", from_text(header->name), from_text(header->author),
                         from_text(header->comments), PyBool_FromLong(header->placed));
}

static PyObject *with_notes(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    viv_header header = {0};
    int is_placed = 0;
    if (!PyArg_ParseTuple(args, "O!O&sssp", pattern_type, &pattern, to_count, &header.generation,
                          &header.name, &header.author, &header.comments, &is_placed)) {
        return NULL;
    }
    header.rule = viv_pattern_header(cells_of(pattern))->rule;
    header.grid = viv_pattern_header(cells_of(pattern))->grid;
    header.placed = is_placed;
    viv_pattern *made = NULL;
    viv_error error;
    viv_status status = viv_pattern_derive(&made, cells_of(pattern), 0, 0, &header, &error);
    return call_check(status, &error) ? pattern_like(pattern, made) : NULL;
}

typedef struct destination {
    const char *path; /* NULL for a text */
    viv_write_options options;
    char *text;
    size_t length;
} destination;

static viv_status do_write(call *self) {
    destination *to = self->context;
    const bool is_text = to->path == NULL;
    viv_format format = to->options.format;
    to->options.limits = self->options.limits;
    viv_status status =
        is_text ? VIV_OK : viv_output_format(to->path, &to->options, &format, self->error);
    char *apgcode = NULL;
    if (status == VIV_OK && format == VIV_FORMAT_APGCODE) {
        viv_motion motion;
        status = viv_pattern_motion(&motion, self->inputs[0], 0, &self->options, self->error);
        status = status != VIV_OK ? status
                                  : viv_pattern_apgcode(&apgcode, self->inputs[0], motion,
                                                        &to->options.limits, self->error);
    }
    to->options.apgcode = apgcode;
    if (status == VIV_OK) {
        status = is_text ? viv_write_text(self->inputs[0], &to->options, &to->text, &to->length,
                                          self->error)
                         : viv_write_file(self->inputs[0], to->path, &to->options, self->error);
    }
    free(apgcode);
    return status;
}

static PyObject *write_pattern(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    const char *format = NULL;
    int is_gzipped = 0;
    destination to = {0};
    viv_error error;
    if (!PyArg_ParseTuple(args, "O!sp|y", pattern_type, &pattern, &format, &is_gzipped, &to.path) ||
        !call_check(viv_format_parse(format, &to.options.format, &error), &error)) {
        return NULL;
    }
    to.options.gzip = is_gzipped;
    const bool is_quick = to.path == NULL && to.options.format != VIV_FORMAT_APGCODE &&
                          area_is_small(viv_pattern_extent(cells_of(pattern)));
    PyObject *bytes = call_run(&(call){{cells_of(pattern)}, &to}, do_write, is_quick)
                          ? PyBytes_FromStringAndSize(to.text, (Py_ssize_t)to.length)
                          : NULL;
    free(to.text);
    return bytes;
}

static PyObject *builtin_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused)) {
    PyObject *names = PyList_New(0);
    for (size_t i = 0; viv_builtin_name(i) != NULL; i++) {
        names = list_with(names, from_text(viv_builtin_name(i)));
    }
    return names;
}

int add_files(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("read", read_pattern, METH_VARARGS),
                                      METHOD("read_all", read_all, METH_VARARGS),
                                      METHOD("write", write_pattern, METH_VARARGS),
                                      METHOD("with_rule", with_rule, METH_VARARGS),
                                      METHOD("notes", notes, METH_VARARGS),
                                      METHOD("with_notes", with_notes, METH_VARARGS),
                                      METHOD("builtin_names", builtin_names, METH_NOARGS),
                                      {0}};
    return PyModule_AddFunctions(module, functions);
}
