/* Loading libzip and its cryptography takes longer than the rest of starting a program, and most
 * uploads are folders by the time we meet them. These stand in for the functions that read a zip,
 * and load the library when one is called. A program that calls any other is linked to libzip as
 * usual, and so is every program where the build could not learn the library's name. */
#include "base/die.h"

#ifdef LIBZIP_NAME
#include <dlfcn.h>
#include <zip.h>

static void *look_up(const char *name)
{
    void *library = dlopen(LIBZIP_NAME, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        die("cannot load libzip: %s", dlerror());
    return function;
}

#define ON_DEMAND(type, name, parameters, arguments)                                               \
    type name parameters                                                                           \
    {                                                                                              \
        static __typeof__(name) *real;                                                             \
        if (!real)                                                                                 \
            real = (__typeof__(name) *)look_up(#name);                                             \
        return real arguments;                                                                     \
    }

ON_DEMAND(zip_t *, zip_open, (const char *path, int flags, int *code), (path, flags, code))
ON_DEMAND(zip_t *, zip_open_from_source, (zip_source_t * source, int flags, zip_error_t *error),
          (source, flags, error))
ON_DEMAND(zip_source_t *, zip_source_buffer_create,
          (const void *data, zip_uint64_t size, int own, zip_error_t *error),
          (data, size, own, error))
ON_DEMAND(zip_int64_t, zip_get_num_entries, (zip_t * zip, zip_flags_t flags), (zip, flags))
ON_DEMAND(int, zip_stat_index,
          (zip_t * zip, zip_uint64_t index, zip_flags_t flags, zip_stat_t *about),
          (zip, index, flags, about))
ON_DEMAND(int, zip_file_get_external_attributes,
          (zip_t * zip, zip_uint64_t index, zip_flags_t flags, zip_uint8_t *system,
           zip_uint32_t *attributes),
          (zip, index, flags, system, attributes))
ON_DEMAND(zip_file_t *, zip_fopen_index, (zip_t * zip, zip_uint64_t index, zip_flags_t flags),
          (zip, index, flags))
ON_DEMAND(zip_int64_t, zip_fread, (zip_file_t * file, void *buffer, zip_uint64_t size),
          (file, buffer, size))
ON_DEMAND(int, zip_fclose, (zip_file_t * file), (file))
ON_DEMAND(const char *, zip_strerror, (zip_t * zip), (zip))
ON_DEMAND(const char *, zip_file_strerror, (zip_file_t * file), (file))
ON_DEMAND(const char *, zip_error_strerror, (zip_error_t * error), (error))
ON_DEMAND(void, zip_error_init_with_code, (zip_error_t * error, int code), (error, code))
#endif
