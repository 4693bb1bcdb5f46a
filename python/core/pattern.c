#include "pattern.h"

#include "parts.h"

enum {
    MOST_QUICK_CELLS = 10000,
    MOST_QUICK_SIDE = 1024,
    /* However a small pattern grows, this many generations are quick. */
    MOST_QUICK_GENERATIONS = 512
};

PyTypeObject *pattern_type;

static PyObject *wrap(PyTypeObject *type, viv_pattern *cells) {
    pattern_object *self = (pattern_object *)PyType_GenericAlloc(type, 0);
    if (self == NULL) {
        viv_pattern_free(cells);
        return NULL;
    }
    self->cells = cells;
    return &self->head;
}

PyObject *pattern_like(PyObject *like, viv_pattern *cells) {
    return wrap(Py_TYPE(like), cells);
}

PyObject *pattern_from_call(PyObject *like, call *self, call_work *work, bool is_quick) {
    return call_run(self, work, is_quick) ? pattern_like(like, self->made) : NULL;
}

PyObject *pattern_list(PyObject *like, pattern_copies *patterns) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; i < patterns->count; i++) {
        list = list_with(list, pattern_like(like, patterns->at[i]));
    }
    patterns->count = 0;
    return list;
}

bool area_is_small(viv_rect area) {
    return area.width <= MOST_QUICK_SIDE && area.height <= MOST_QUICK_SIDE;
}

bool pattern_is_small(const viv_pattern *pattern) {
    const viv_count population = viv_pattern_population(pattern);
    return (population.high == 0 && population.low <= MOST_QUICK_CELLS &&
            !viv_pattern_has_states(pattern)) ||
           area_is_small(viv_pattern_extent(pattern));
}

bool pattern_copies_reserve(pattern_copies *copies, size_t count) {
    copies->at = calloc(count + 1, sizeof(viv_pattern *));
    if (copies->at == NULL) {
        PyErr_NoMemory();
    }
    return copies->at != NULL;
}

int to_pattern_copies(PyObject *tuple, void *copies) {
    pattern_copies *self = copies;
    const Py_ssize_t count = PyTuple_Size(tuple);
    if (count < 0 || !pattern_copies_reserve(self, (size_t)count)) {
        return 0;
    }
    viv_error error;
    for (; self->count < (size_t)count; self->count++) {
        PyObject *item = NULL;
        if (!PyArg_Parse(PyTuple_GetItem(tuple, (Py_ssize_t)self->count), "O!", pattern_type,
                         &item) ||
            !call_check(viv_pattern_move(&self->at[self->count], cells_of(item), 0, 0, &error),
                        &error)) {
            return 0;
        }
    }
    return 1;
}

void pattern_copies_free(pattern_copies *copies) {
    for (size_t i = 0; i < copies->count; i++) {
        viv_pattern_free(copies->at[i]);
    }
    free(copies->at);
}

static const struct {
    const char *name;
    viv_symmetry symmetry;
} SYMMETRIES[] = {{"id", VIV_IDENTITY},
                  {"identity", VIV_IDENTITY},
                  {"flip_x", VIV_FLIP_X},
                  {"flip_y", VIV_FLIP_Y},
                  {"rot180", VIV_ROTATE_180},
                  {"flip", VIV_ROTATE_180},
                  {"swap_xy", VIV_SWAP_XY},
                  {"transpose", VIV_SWAP_XY},
                  {"rcw", VIV_ROTATE_90},
                  {"rot270", VIV_ROTATE_90},
                  {"rccw", VIV_ROTATE_270},
                  {"rot90", VIV_ROTATE_270},
                  {"swap_xy_flip", VIV_SWAP_XY_FLIP}};

const char *symmetry_name(viv_symmetry symmetry) {
    size_t i = 0;
    while (SYMMETRIES[i].symmetry != symmetry) {
        i++;
    }
    return SYMMETRIES[i].name;
}

int to_symmetry(PyObject *name, void *symmetry) {
    for (size_t i = 0; i < sizeof SYMMETRIES / sizeof *SYMMETRIES && PyUnicode_Check(name); i++) {
        if (PyUnicode_CompareWithASCIIString(name, SYMMETRIES[i].name) == 0) {
            *(viv_symmetry *)symmetry = SYMMETRIES[i].symmetry;
            return 1;
        }
    }
    PyErr_Format(PyExc_ValueError,
                 "%R is not one of identity, rcw, rccw, rot90, rot180, rot270, flip_x, flip_y, "
                 "swap_xy and swap_xy_flip",
                 name);
    return 0;
}

static PyObject *make_empty(PyObject *type, PyObject *Py_UNUSED(unused)) {
    viv_pattern *cells = NULL;
    viv_error error;
    viv_status status =
        viv_pattern_from_cells(&cells, NULL, 0, NULL, &(viv_limits){call_memory}, &error);
    return call_check(status, &error) ? wrap((PyTypeObject *)type, cells) : NULL;
}

static void destroy(PyObject *self) {
    viv_pattern_free(((pattern_object *)self)->cells);
    free_object(self);
}

static PyObject *become(PyObject *object, PyObject *args) {
    pattern_object *self = (pattern_object *)object;
    PyObject *other = NULL;
    viv_pattern *cells = NULL;
    viv_error error;
    if (!PyArg_ParseTuple(args, "O!", pattern_type, &other)) {
        return NULL;
    }
    if (self->is_hashed) {
        return PyErr_Format(PyExc_TypeError, "this pattern has been hashed, so it may be in a set "
                                             "or a dict; edit a copy() of it");
    }
    if (!call_check(viv_pattern_move(&cells, cells_of(other), 0, 0, &error), &error)) {
        return NULL;
    }
    viv_pattern_free(self->cells);
    self->cells = cells;
    return Py_NewRef(Py_None);
}

typedef struct placement {
    viv_symmetry symmetry;
    long long dx, dy;
} placement;

static viv_status do_place(call *self) {
    const placement *to = self->context;
    viv_pattern *turned = NULL;
    viv_status status = to->symmetry == VIV_IDENTITY
                            ? VIV_OK
                            : viv_pattern_transform(&turned, self->inputs[0], to->symmetry,
                                                    &self->options.limits, self->error);
    if (status == VIV_OK) {
        status = viv_pattern_move(&self->made, turned != NULL ? turned : self->inputs[0], to->dx,
                                  to->dy, self->error);
    }
    viv_pattern_free(turned);
    return status;
}

static PyObject *place(PyObject *self, PyObject *args, PyObject *keywords) {
    const Py_ssize_t count = PyTuple_Size(args);
    placement to = {VIV_IDENTITY};
    if (count > 3 || (keywords != NULL && PyDict_Size(keywords) > 0)) {
        return PyErr_Format(PyExc_TypeError, "use p(8, -5), p('rccw') or p('rccw', 8, -5)");
    }
    if (!(count == 2
              ? PyArg_ParseTuple(args, "LL", &to.dx, &to.dy)
              : PyArg_ParseTuple(args, "|O&LL", to_symmetry, &to.symmetry, &to.dx, &to.dy))) {
        return NULL;
    }
    return pattern_from_call(self, &(call){{cells_of(self)}, &to}, do_place,
                             to.symmetry == VIV_IDENTITY || pattern_is_small(cells_of(self)));
}

static viv_status do_advance(call *self) {
    return viv_pattern_advance(&self->made, self->inputs[0], *(uint64_t *)self->context,
                               &self->options, self->error);
}

/* Any other key goes to Python's `_select`. */
static PyObject *subscript(PyObject *self, PyObject *key) {
    int overflow = 0;
    const long long number = PyLong_Check(key) ? PyLong_AsLongLongAndOverflow(key, &overflow) : -1;
    if (number < 0) {
        return PyObject_CallMethod(self, "_select", "(O)", key);
    }
    uint64_t generations = (uint64_t)number;
    const viv_pattern *cells = cells_of(self);
    const viv_header *header = viv_pattern_header(cells);
    const bool is_quick =
        generations <= MOST_QUICK_GENERATIONS && area_is_small(viv_pattern_extent(cells)) &&
        header->grid.kind == VIV_GRID_PLANE && viv_rule_states(header->rule) == 2 &&
        viv_rule_range(header->rule) == 1 && viv_pattern_population(cells).low <= MOST_QUICK_CELLS;
    return pattern_from_call(self, &(call){{cells}, &generations}, do_advance, is_quick);
}

static viv_status do_combine(call *self) {
    return viv_pattern_combine(&self->made, self->inputs[0], self->inputs[1],
                               *(viv_operation *)self->context, &self->options.limits, self->error);
}

static bool are_patterns(PyObject *first, PyObject *second) {
    return PyObject_TypeCheck(first, pattern_type) && PyObject_TypeCheck(second, pattern_type);
}

/* The result shares what the second leaves alone of the first, so a large first costs nothing. */
static PyObject *combine(PyObject *first, PyObject *second, viv_operation operation) {
    if (!are_patterns(first, second)) {
        return Py_NewRef(Py_NotImplemented);
    }
    const viv_pattern *own = cells_of(first);
    const viv_pattern *other = cells_of(second);
    const bool has_states = viv_pattern_has_states(own) || viv_pattern_has_states(other);
    return pattern_from_call(first, &(call){{own, other}, &operation}, do_combine,
                             pattern_is_small(other) && (!has_states || pattern_is_small(own)));
}

static PyObject *unite(PyObject *first, PyObject *second) {
    return combine(first, second, VIV_UNION);
}

static PyObject *intersect(PyObject *first, PyObject *second) {
    return combine(first, second, VIV_INTERSECTION);
}

static PyObject *subtract(PyObject *first, PyObject *second) {
    return combine(first, second, VIV_DIFFERENCE);
}

static PyObject *exclude(PyObject *first, PyObject *second) {
    return combine(first, second, VIV_XOR);
}

static viv_status do_equal(call *self) {
    return viv_pattern_equal(self->context, self->inputs[0], self->inputs[1], &self->options.limits,
                             self->error);
}

/* Python's `_is_within` has the order by inclusion. */
static PyObject *compare(PyObject *first, PyObject *second, int relation) {
    if (!are_patterns(first, second)) {
        return Py_NewRef(Py_NotImplemented);
    }
    if (relation != Py_EQ && relation != Py_NE) {
        const bool is_less = relation == Py_LT || relation == Py_LE;
        return PyObject_CallMethod(is_less ? first : second, "_is_within", "Oi",
                                   is_less ? second : first,
                                   relation == Py_LT || relation == Py_GT);
    }
    bool is_equal = false;
    call job = {{cells_of(first), cells_of(second)}, &is_equal};
    return call_run(&job, do_equal, pattern_is_small(job.inputs[0]))
               ? PyBool_FromLong(is_equal == (relation == Py_EQ))
               : NULL;
}

static viv_status do_digest(call *self) {
    return viv_pattern_hash(self->context, self->inputs[0], &self->options.limits, self->error);
}

static bool find_digest(PyObject *self, uint64_t *digest) {
    return call_run(&(call){{cells_of(self)}, digest}, do_digest, pattern_is_small(cells_of(self)));
}

static PyObject *digest(PyObject *self, PyObject *Py_UNUSED(unused)) {
    uint64_t number = 0;
    return find_digest(self, &number) ? PyLong_FromUnsignedLongLong(number) : NULL;
}

static Py_hash_t hash(PyObject *self) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    const viv_rect extent = viv_pattern_extent(cells_of(self));
    uint64_t number = 0;
    ((pattern_object *)self)->is_hashed = true;
    if (!find_digest(self, &number)) {
        return -1;
    }
    return (Py_hash_t)((number + ((uint64_t)extent.x * odd + (uint64_t)extent.y) * odd) >> 1);
}

static int has_cells(PyObject *self) {
    return !viv_rect_is_empty(viv_pattern_extent(cells_of(self)));
}

static PyObject *get_population(PyObject *self, void *Py_UNUSED(unused)) {
    return from_count(viv_pattern_population(cells_of(self)));
}

static PyObject *get_bounding_box(PyObject *self, void *Py_UNUSED(unused)) {
    return from_area(viv_pattern_extent(cells_of(self)));
}

static PyObject *get_generation(PyObject *self, void *Py_UNUSED(unused)) {
    return PyLong_FromUnsignedLongLong(viv_pattern_header(cells_of(self))->generation);
}

static PyObject *get_rule(PyObject *self, void *Py_UNUSED(unused)) {
    char text[VIV_RULE_TEXT_SIZE];
    const viv_header *header = viv_pattern_header(cells_of(self));
    return from_text(viv_rule_text(header->rule, header->grid, text));
}

static PyObject *get_states(PyObject *self, void *Py_UNUSED(unused)) {
    return PyLong_FromLong(viv_rule_states(viv_pattern_header(cells_of(self))->rule));
}

static PyGetSetDef properties[] = {
    {"population", get_population, NULL, "The number of live cells."},
    {"bounding_box", get_bounding_box, NULL, "[x, y, width, height], or None if it is empty."},
    {"generation", get_generation, NULL, "How far it has been advanced."},
    {"rule", get_rule, NULL, "The rule and grid, as Golly spells them."},
    {"states", get_states, NULL, "How many states the rule has."},
    {0}};

static PyMethodDef methods[] = {
    METHOD("_empty", make_empty, METH_NOARGS | METH_CLASS),
    METHOD("_become", become, METH_VARARGS),
    {"digest", digest, METH_NOARGS, "A number that is the same for the same cells, anywhere."},
    {0}};

static PyType_Slot slots[] = {SLOT(Py_tp_dealloc, destroy),
                              SLOT(Py_tp_call, place),
                              SLOT(Py_tp_richcompare, compare),
                              SLOT(Py_tp_hash, hash),
                              SLOT(Py_mp_subscript, subscript),
                              SLOT(Py_nb_add, unite),
                              SLOT(Py_nb_or, unite),
                              SLOT(Py_nb_and, intersect),
                              SLOT(Py_nb_subtract, subtract),
                              SLOT(Py_nb_xor, exclude),
                              SLOT(Py_nb_bool, has_cells),
                              {Py_tp_getset, properties},
                              {Py_tp_methods, methods},
                              {0}};

int add_patterns(PyObject *module) {
    static PyType_Spec spec = {"vivace._core.Cells", sizeof(pattern_object), 0,
                               SEALED | Py_TPFLAGS_BASETYPE, slots};
    pattern_type = add_type(module, &spec);
    return pattern_type != NULL ? 0 : -1;
}
