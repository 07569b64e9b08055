// Making the pictures of a failed run the goldens, without drawing. Beside the pictures of a scene
// that failed lies NAME.approval: the manifest that they would have, and what they were tested
// against.
#pragma once

#include "base/ownership.h"
#include "golden/store.h"
#include "golden/suite.h"

#define APPROVAL_ENDING ".approval"
extern const Title APPROVAL_TITLE;

// For a folder whose pictures were all removed.
bool approval_withdraw_all(const char *folder, Error *error);
// After goldens_check(), if a picture failed.
bool approval_record(GoldenSet *set, const char *path, Error *error);

typedef struct Approval {
    const char *name; // of the scene
    const char *path;
} Approval;

typedef ARRAY(Approval) Approvals;

// Adds the records in and below a folder, which may hold the downloads of many runs.
bool approval_gather(Approvals *approvals, Arena *arena, const char *folder, Error *error);
// Keeps the scenes that have a record.
void approval_narrow(const Approvals *approvals, SuiteEntries *scenes);
// Stores what is offered for the case's scene, whole or not at all.
bool approval_accept(const Approvals *approvals, GoldenSet *set, Error *error);
