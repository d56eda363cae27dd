/* Runs recursive work on a thread with a large stack. */
#include "base/fray-deep-stack.h"

#include "base/fray-language.h"

#include <pthread.h>

/* Only the part that is used takes memory. */
#define STACK_BYTES ((size_t) 32 << 20)
/* GLib aborts when a small allocation fails, so work begins only if this much is free besides. */
#define SPARE_BYTES ((size_t) 4 << 20)

typedef struct {
  void (*work) (void *data);
  void *data;
  gboolean in_english;
  gboolean has_run;
} Call;

static GPrivate is_deep; /* Set on the threads that are started here. */

static void *
make_call (void *data)
{
  Call *call = data;
  void *spare = g_try_malloc (SPARE_BYTES);

  if (!spare)
    return NULL;
  g_free (spare);
  call->has_run = TRUE;

  if (call->in_english)
    fray_english_begin ();
  g_private_set (&is_deep, GINT_TO_POINTER (TRUE));
  call->work (call->data);
  if (call->in_english)
    fray_english_end ();
  return NULL;
}

/* GLib's threads cannot be given a size of stack. */
gboolean
fray_call_on_deep_stack (void (*work) (void *data), void *data)
{
  Call call = { work, data, fray_english_is_on () };
  pthread_attr_t attributes;
  pthread_t thread;

  if (g_private_get (&is_deep)) {
    work (data);
    return TRUE;
  }
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, STACK_BYTES);
  if (pthread_create (&thread, &attributes, make_call, &call) == 0)
    pthread_join (thread, NULL);
  pthread_attr_destroy (&attributes);
  return call.has_run;
}
