/* What a recipe's rows quote: $who, ${who}, or a key of a row, as in ${stage.before}. $$ is a plain $. */
#pragma once

#include <glib.h>

/* Adds what @name (such as "who" or "stage.before") stands for to @text. */
typedef void (*FrayQuoteFunc) (GString *text, const char *name, gpointer data);

/* @text with each quote replaced by what @replace adds. */
char *fray_quotes_replace (const char *text, FrayQuoteFunc replace, gpointer data);
/* The name in @text if that is one quote and nothing else; otherwise NULL. */
char *fray_quotes_dup_sole_name (const char *text);
