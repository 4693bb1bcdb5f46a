/* Cells in the memory of NumPy's arrays. */
#ifndef VIV_PYTHON_ARRAYS_H
#define VIV_PYTHON_ARRAYS_H

#include "call.h"

/* For "y*" or "w*". Releasing one that was never filled does nothing. The library checks states
 * before it uses them, so pass it only those that no other thread can change. */
#define LOCAL_BUFFER(name) __attribute__((cleanup(PyBuffer_Release))) Py_buffer name = {0}

/* Takes the buffer for the states of `states->area`. It must have a byte for each cell. */
bool states_in_buffer(viv_states *states, const Py_buffer *buffer);

#endif
