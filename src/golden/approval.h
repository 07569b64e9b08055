// Making the pictures of a failed run the goldens, without drawing. Beside the pictures of a scene
// that failed lies NAME.approval: the manifest that they would have, and what they were tested
// against.
#pragma once

#include "base/ownership.h"
#include "golden/store.h"

#define APPROVAL_ENDING ".approval"
extern const Title APPROVAL_TITLE;

// Before the run: refuses a file that is in the place of the scene's record, and is none.
bool approval_check(const Judge *judge, const char *name, Error *error);
// Before a scene is tested: an earlier run's record would no longer be of the pictures beside it.
bool approval_withdraw(const Judge *judge, const char *name, Error *error);
// For a folder whose pictures were all removed.
bool approval_withdraw_all(const char *folder, Error *error);
// After trial_check(), if a picture failed.
bool approval_offer(const Trial *trial, const char *name, Error *error);

typedef struct Offer {
    const char *name; // of the scene
    const char *path;
} Offer;

typedef struct Offers {
    Arena arena;
    ARRAY(Offer) all;
} Offers;

// Adds the records in and below a folder, which may hold the downloads of many runs.
bool approval_gather(Offers *offers, const char *folder, Error *error);
bool approval_is_offered(const Offers *offers, const char *name);
// Stores what is offered for the case's scene, whole or not at all.
bool approval_accept(const Offers *offers, Trial *trial, Changes *changes, Case *test,
                     Error *error);
void approval_free(Offers *offers);
