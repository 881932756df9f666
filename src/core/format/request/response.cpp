#include "core/format/request/response.hpp"

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"

namespace spxsign {
namespace {

Statement file_statement(const RequestedFile& file, const PublicKey& key, Time created) {
  // To a verifier a file that is named like a package or an archive is one, so no honest request calls it a
  // plainer kind.
  if (const Kind by_name = kind_by_name(file.name); by_name < file.kind) {
    throw Error(
        Reason::kind,
        concat("asks to sign ", file.name, " as ", kind_name(file.kind), ", not as ", kind_name(by_name)),
        "do not sign it: create the request again");
  }
  Statement statement = Statement::about(key, file.kind, file.name, file.digests, created);
  statement.package = file.package;
  return statement;
}

Statement requested_release_statement(const RequestedRelease& requested, std::optional<Time> expires,
                                      const PublicKey& key, Time created) {
  if (key.scheme().tier == Tier::research) {
    throw Error(Reason::experimental,
                concat("apt accepts no release that is signed with ", key.scheme().name),
                "use a key of another tier; 'spxsign params list' shows them");
  }
  return release_statement(requested.release, key,
                           {expires, requested.keyring, requested.paths, requested.date}, created);
}

void require_response_fits(std::size_t signatures, const Scheme& scheme) {
  // Each line of base64 has an indent and an end, and each field a name.
  const std::size_t lines = base64_size(scheme.signature_size) / fold_width + 2;
  if (signatures > (response_limit - kib) / (lines * (fold_width + 2))) {
    throw Error(Reason::limit,
                concat(count_of(signatures, "signature"), " would pass the limit of ",
                       size_text(response_limit), " for a response"),
                "create the request with --batch, which needs one signature for all files");
  }
}

} // namespace

Response Response::decode(ByteView bytes) {
  DocumentReader fields(bytes, response_format);
  Response response{fields.hex<RequestDigest>("Request"), fields.time("Created")};
  for (std::uint64_t left = fields.number("Count", 1); left > 0; --left) {
    response.signatures.push_back(fields.base64("Signature"));
    if (response.signatures.back().empty()) {
      throw fields.bad_value("Signature");
    }
  }
  fields.finish();
  return response;
}

std::string Response::text() const {
  FieldWriter fields = response_format.start();
  fields.add("Request", request).add("Created", created).add("Count", signatures.size());
  for (const Buffer& signature : signatures) {
    fields.add_base64("Signature", signature);
  }
  return fields.text();
}

SigningPlan::SigningPlan(const Request& request, const PublicKey& key, Time created) : key_(key) {
  if (request.key != key.fingerprint() || request.scheme != &key.scheme()) {
    throw Error(Reason::unexpected,
                concat("is for key ", short_hex(request.key), ", not for ", key.describe()),
                "use the key that the request names, or create a request for this one");
  }
  for (const RequestedFile& file : request.files) {
    Statement& statement = subjects_.emplace_back(file_statement(file, key, created));
    statement.expires = request.expires;
    statement.comment = request.comment;
  }
  if (request.batch && !subjects_.empty()) {
    to_sign_ = {batch_.emplace(subjects_).root_statement(created)};
  } else {
    to_sign_ = subjects_;
  }
  for (const RequestedRelease& release : request.releases) {
    Statement& statement =
        subjects_.emplace_back(requested_release_statement(release, request.expires, key, created));
    statement.comment = request.comment;
    to_sign_.push_back(statement);
  }
  require_response_fits(to_sign_.size(), key.scheme());
  // A statement that is too long must fail now, before a limited key has spent anything.
  for (const Statement& statement : to_sign_) {
    static_cast<void>(statement.text());
  }
}

SigningPlan::Signed SigningPlan::accept(std::vector<Buffer> signatures, unsigned threads) const {
  const auto refusal = [&] {
    return Error(Reason::invalid,
                 concat("its signatures are not those of key ", key_.describe(), " for this request"),
                 "copy the response again, or have the request signed again");
  };
  if (signatures.size() != to_sign_.size()) {
    throw refusal();
  }
  Signed accepted(signatures.size());
  parallel_for(signatures.size(), threads, [&](std::size_t i) {
    accepted[i] =
        std::make_shared<const Block>(Block{to_sign_[i], to_sign_[i].text(), std::move(signatures[i])});
    if (!holds(*accepted[i], key_)) {
      throw refusal();
    }
  });
  return accepted;
}

Block SigningPlan::block_for(std::size_t subject, const Signed& accepted) const {
  if (batch_ && is_file_kind(subjects_.at(subject).kind)) {
    return batch_->leaf_block(subject, accepted.front());
  }
  // A batch puts one root in place of its files. The releases come last in both lists, so count from the end.
  return *accepted.at(accepted.size() - (subjects_.size() - subject));
}

} // namespace spxsign
