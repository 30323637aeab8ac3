/* Where an index outside a tensor reads, for each clml_border. Both languages compile this. The
 * includer defines `tensor_index`, a signed integer type. A side has at least one element. */
#ifndef TENSOR_BORDER_RULES_H
#define TENSOR_BORDER_RULES_H

static inline tensor_index border_replicate(tensor_index at, tensor_index size)
{
    return at < 0 ? 0 : at < size ? at : size - 1;
}

static inline tensor_index border_wrap(tensor_index at, tensor_index size)
{
    if (at >= 0 && at < size) {
        return at;
    }
    const tensor_index rest = at % size;
    return rest < 0 ? rest + size : rest;
}

static inline tensor_index border_reflect(tensor_index at, tensor_index size)
{
    at = border_wrap(at < 0 ? -1 - at : at, 2 * size);
    return at < size ? at : 2 * size - 1 - at;
}

static inline tensor_index border_reflect_101(tensor_index at, tensor_index size)
{
    at = border_wrap(at < 0 ? -at : at, size > 1 ? 2 * size - 2 : 1);
    return at < size ? at : 2 * size - 2 - at;
}

#endif
