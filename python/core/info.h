/* An analysis as a dict, with the keys of `vivace info --json`. */
#ifndef VIV_PYTHON_INFO_H
#define VIV_PYTHON_INFO_H

#include "call.h"

PyObject *info_dict(const viv_pattern *pattern, const viv_analysis *analysis, viv_measure last);

#endif
