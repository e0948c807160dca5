/* The weighted mean, served to `learnlaws verify exec:./mean --as statistic`. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SUM /* Compile with -DSUM=float to see a million rows go wrong. */
#define SUM double
#endif

/* Read the number after the "[" or "," at the cursor. Real code would use a JSON library. */
static int next(char **cursor, double *number) {
    char *start = *cursor;
    if (*start != '[' && *start != ',') return 0;
    *number = strtod(start + 1, cursor);
    return *cursor != start + 1;
}

static char *field(char *line, const char *key) { return strstr(line, key) + strlen(key); }

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        long id = atol(field(line, "\"id\": "));
        char *values = field(line, "\"values\": "), *weights = field(line, "\"weights\": ");
        SUM sum = 0, total = 0;
        for (double value, weight = 1; next(&values, &value);) {
            next(&weights, &weight); /* Stays 1 where the weights are null. */
            sum += weight * value;
            total += weight;
        }
        if (total > 0)
            printf("{\"id\": %ld, \"result\": %.17g}\n", id, (double)(sum / total));
        else
            printf("{\"id\": %ld, \"error\": \"numbers only\"}\n", id);
        fflush(stdout);
    }
    free(line);
    return 0;
}
