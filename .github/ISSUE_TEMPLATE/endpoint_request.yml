name: Request an endpoint
description: Ask for a part of the sevDesk API that no tool covers yet.
title: "Endpoint: "
body:
  - type: markdown
    attributes:
      value: |
        `docs/coverage.md` says for each operation whether it is covered, excluded or planned, and why.
        Issues are public: leave out tokens, names, amounts and anything else from your books.
        Sie können auch auf Deutsch schreiben.
  - type: textarea
    id: job
    attributes:
      label: What do you want to get done?
      description: The bookkeeping job, in the words in which you would ask the assistant.
    validations:
      required: true
  - type: input
    id: operation
    attributes:
      label: API operation
      description: Its method and path, if you know them.
      placeholder: GET /CostCentre
  - type: dropdown
    id: effect
    attributes:
      label: What does it do to the books?
      options:
        - It only reads
        - It changes drafts or master data
        - It finalizes, books or deletes
        - It sends something to others
        - I don't know
    validations:
      required: true
  - type: textarea
    id: workaround
    attributes:
      label: How do you do it today, and how often?
  - type: checkboxes
    id: checks
    attributes:
      label: Before you send it
      options:
        - label: It holds no token and no data from my books.
          required: true
        - label: I could try it on a sevDesk account.
