/* Runs recursive work on a thread with a large stack. */
#include "base/fray-deep-stack.h"

#include "base/fray-language.h"

#include <pthread.h>

/* Only the part that is used takes memory. */
#define STACK_BYTES ((size_t) 32 << 20)

typedef struct {
  void (*work) (void *data);
  void *data;
  gboolean in_english;
} Call;

static void *
make_call (void *data)
{
  const Call *call = data;
  FrayEnglish *english = call->in_english ? fray_english_begin () : NULL;

  call->work (call->data);
  if (english)
    fray_english_end (english);
  return NULL;
}

/* GLib's threads cannot be given a size of stack. */
void
fray_call_on_deep_stack (void (*work) (void *data), void *data)
{
  Call call = { work, data, fray_english_is_on () };
  pthread_attr_t attributes;
  pthread_t thread;

  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, STACK_BYTES);
  int failure = pthread_create (&thread, &attributes, make_call, &call);
  if (failure)
    g_error ("failed to start a thread: %s", g_strerror (failure));
  pthread_join (thread, NULL);
  pthread_attr_destroy (&attributes);
}
